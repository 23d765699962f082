// Declarations for the library and the construct.
import { execSync } from 'node:child_process';

execSync('npx tsc --project tsconfig.types.json', { stdio: 'inherit' });
