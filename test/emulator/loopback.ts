import { join } from 'node:path';

export const HOST = '127.0.0.1';
export const REGION = 'us-east-1';
export const ACCOUNT = '123456789012';

/** Keeps every SDK and the CDK on the emulator, and away from the user's own credentials and profiles. */
export function loopbackEnv(url: string, scratchFolder: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: url,
    AWS_ENDPOINT_URL_S3: url,
    AWS_REGION: REGION,
    AWS_DEFAULT_REGION: REGION,
    AWS_ACCESS_KEY_ID: 'operator',
    AWS_SECRET_ACCESS_KEY: 'none',
    AWS_CONFIG_FILE: join(scratchFolder, 'no-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(scratchFolder, 'no-credentials'),
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
    CDK_DISABLE_VERSION_CHECK: '1',
    CDK_HOME: join(scratchFolder, 'cdk-home'),
    NO_PROXY: HOST,
    no_proxy: HOST,
  };
}

/** Drops every AWS setting that this process has inherited, since one may name another endpoint. */
export function adoptEnv(env: Record<string, string>): void {
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
  Object.assign(process.env, env);
}
