import { ArnFormat, Stack } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { acknowledge } from './acknowledge.js';
import { WILDCARD_REASON } from './functions.js';
import { all, allow, type Permission, type Permissions } from './permissions.js';

const SERVICE = 'transcribe.amazonaws.com';

/** What Amazon Transcribe, and the Lambda that calls it, may touch. */
export class Transcription extends Construct {
  /** A job that waits in Transcribe's queue outlives its caller, so it runs under this role. */
  readonly role: Role;
  readonly runJobs: Permission;

  constructor(scope: Construct, id: string, props: { name: string; work: IBucket; may: Permissions }) {
    super(scope, id);
    const { name, work, may } = props;
    const stack = Stack.of(this);
    this.role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal(SERVICE, {
        conditions: { StringEquals: { 'aws:SourceAccount': stack.account } },
      }),
    });
    const useFiles = all(may.readWork('audio.wav'), may.writeTranscription);
    useFiles(this.role);
    acknowledge(this.role, 'IAM5', WILDCARD_REASON);

    const jobs = stack.formatArn({
      service: 'transcribe',
      resource: 'transcription-job',
      resourceName: `${name}-*`,
      arnFormat: ArnFormat.SLASH_RESOURCE_NAME,
    });
    this.runJobs = all(
      useFiles,
      // This action takes no resource, so its output is what is fenced in.
      allow(['transcribe:StartTranscriptionJob'], ['*'], {
        StringEquals: { 'transcribe:OutputBucketName': work.bucketName },
      }),
      allow(['transcribe:GetTranscriptionJob', 'transcribe:DeleteTranscriptionJob'], [jobs]),
      allow(['iam:PassRole'], [this.role.roleArn], { StringEquals: { 'iam:PassedToService': SERVICE } }),
    );
  }
}
