#!/usr/bin/env node
import { Command } from 'commander';
import { CallmoodError } from '../call/errors.js';

const program = new Command('callmood').description(
  'Finds the angry and the delighted customers in call-centre recordings.',
);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CallmoodError)) throw error;
  console.error(`callmood: ${error.message}`);
  process.exitCode = 1;
}
