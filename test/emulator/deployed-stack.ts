import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CloudFormationClient, DescribeStackResourcesCommand } from '@aws-sdk/client-cloudformation';
import { CreateBucketCommand, GetObjectCommand } from '@aws-sdk/client-s3';
import { s3 } from '../../lib/aws/s3.js';
import { packagePath } from '../../lib/call/package-path.js';
import { openGateway } from './gateway.js';
import type { LambdaOptions } from './lambdas.js';
import { ACCOUNT, adoptEnv, loopbackEnv, REGION } from './loopback.js';
import { PYTHON, run, startMoto } from './moto/start.js';
import { runStack } from './stack.js';
import { lastPart, resolveTemplate } from './template.js';

const STACK_NAME = 'Callmood';

function cdk(...args: string[]) {
  const program = packagePath('node_modules', 'aws-cdk', 'bin', 'cdk');
  return run(process.execPath, [program, ...args, '--no-notices'], { cwd: packagePath() });
}

/** The Lambdas run the zips that the deployment uploaded, each unpacked once. */
function unzipInto(folder: string): LambdaOptions['folderOf'] {
  const unpacked = new Map<string, Promise<string>>();
  async function unpack(Bucket: string, Key: string): Promise<string> {
    const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key }));
    const zip = join(folder, Key);
    writeFileSync(zip, (await Body?.transformToByteArray()) ?? '');
    await run(PYTHON, ['-m', 'zipfile', '--extract', zip, `${zip}.task`]);
    return `${zip}.task`;
  }
  return ({ S3Bucket, S3Key }) => {
    const task = unpacked.get(S3Key) ?? unpack(S3Bucket, S3Key);
    unpacked.set(S3Key, task);
    return task;
  };
}

/** A real `cdk bootstrap` and `cdk deploy` of the checkout's app, with this context, against moto on loopback. */
export async function deployStack(context: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'callmood-stack-'));
  const gateway = await openGateway();
  const env = loopbackEnv(gateway.url, folder);
  adoptEnv(env);
  const moto = await startMoto(gateway.url);
  gateway.serve = moto.service;
  async function close(): Promise<void> {
    moto.stop();
    rmSync(folder, { recursive: true });
  }

  try {
    if (context.bucket) await s3.send(new CreateBucketCommand({ Bucket: context.bucket }));
    const out = join(folder, 'cdk.out');
    const flags = Object.entries({ settleSeconds: '0', ...context }).flatMap((pair) => [
      '-c',
      pair.join('='),
    ]);
    await cdk('synth', '--quiet', '--output', out, ...flags);
    await cdk('bootstrap', `aws://${ACCOUNT}/${REGION}`, '--app', out);
    await cdk('deploy', '--app', out, '--require-approval', 'never');

    const describe = new DescribeStackResourcesCommand({ StackName: STACK_NAME });
    const { StackResources = [] } = await new CloudFormationClient({}).send(describe);
    const nameOf = (id: string) =>
      lastPart(
        StackResources.find((resource) => resource.LogicalResourceId === id)?.PhysicalResourceId ?? id,
      );
    const template = JSON.parse(readFileSync(join(out, `${STACK_NAME}.template.json`), 'utf8'));
    const deployed = resolveTemplate(template, { stackName: STACK_NAME, url: gateway.url, nameOf });
    const folderOf = unzipInto(folder);
    return await runStack({
      name: STACK_NAME,
      gateway,
      deployed,
      env,
      backend: moto.service,
      folderOf,
      close,
    });
  } catch (error) {
    await Promise.all([gateway.close(), close()]);
    throw error;
  }
}
