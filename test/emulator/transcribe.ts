import { GetObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import type { StartTranscriptionJobRequest } from '@aws-sdk/client-transcribe';
import { REGION } from './loopback.js';
import { lastPart } from './template.js';
import { AwsError, jsonService } from './wire.js';

type Named = { TranscriptionJobName: string };

interface Job {
  request: StartTranscriptionJobRequest;
  status: 'QUEUED' | 'IN_PROGRESS' | 'COMPLETED' | 'FAILED';
  reason?: string;
}

/** Amazon Transcribe without the recogniser: a test says what is heard. A job moves on each time it is asked. */
export function fakeTranscribe(url: string) {
  const jobs = new Map<string, Job>();
  const transcribe = {
    jobs,
    started: [] as StartTranscriptionJobRequest[],
    /** Gives the job's output for its audio, or throws the reason for its failure. */
    hear: (_wav: Uint8Array): object => {
      throw new Error('The emulator has no speech recogniser.');
    },
    service: jsonService({
      StartTranscriptionJob(request: StartTranscriptionJobRequest & Named) {
        if (jobs.has(request.TranscriptionJobName)) throw new AwsError('ConflictException');
        jobs.set(request.TranscriptionJobName, { request, status: 'QUEUED' });
        transcribe.started.push(request);
      },
      async GetTranscriptionJob(named: Named) {
        const job = jobOf(named);
        if (job.status === 'IN_PROGRESS') await finish(job);
        if (job.status === 'QUEUED') job.status = 'IN_PROGRESS';
        return { TranscriptionJob: { TranscriptionJobStatus: job.status, FailureReason: job.reason } };
      },
      DeleteTranscriptionJob(named: Named) {
        jobOf(named);
        jobs.delete(named.TranscriptionJobName);
      },
    }),
  };

  function jobOf({ TranscriptionJobName }: Named): Job {
    const job = jobs.get(TranscriptionJobName);
    if (!job) throw new AwsError('BadRequestException', "The requested job couldn't be found.");
    return job;
  }

  async function finish(job: Job): Promise<void> {
    const { Media, OutputBucketName, OutputKey, JobExecutionSettings } = job.request;
    const accessKeyId = lastPart(JobExecutionSettings?.DataAccessRoleArn ?? '');
    const s3 = new S3Client({
      endpoint: url,
      region: REGION,
      credentials: { accessKeyId, secretAccessKey: 'none' },
    });
    const [, Bucket, Key] = /^s3:\/\/([^/]+)\/(.*)$/.exec(Media?.MediaFileUri ?? '') ?? [];
    try {
      const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key }));
      const output = JSON.stringify(
        transcribe.hear((await Body?.transformToByteArray()) ?? new Uint8Array()),
      );
      await s3.send(new PutObjectCommand({ Bucket: OutputBucketName, Key: OutputKey, Body: output }));
      job.status = 'COMPLETED';
    } catch (error) {
      Object.assign(job, { status: 'FAILED', reason: (error as Error).message });
    } finally {
      s3.destroy();
    }
  }

  return transcribe;
}
