import * as z from 'zod';
import { EMOTIONS } from '../../call/emotion.js';
import type { Archive } from '../archive.js';
import { manifestOf } from '../reports/manifest.js';
import { queueOf, STATUS_FILTER_NAMES } from '../reports/queue.js';
import { trendsOf } from '../reports/trends.js';
import { tuningOf } from '../reports/tuning.js';
import { checked, done, HttpError, queryOf, type Routes, readJson } from './http.js';

const instant = z.coerce.number().optional();

const QueueQuery = z.object({
  status: z.enum(STATUS_FILTER_NAMES).default('open'),
  emotion: z.enum(EMOTIONS).optional(),
  words: z.string().max(200).optional(),
  fromMs: instant,
  toMs: instant,
  page: z.coerce.number().int().min(1).default(1),
});
const TrendsQuery = z.object({ fromMs: instant });
const Sensitivity = z.object({ sensitivity: z.number().min(0).max(1) });

/** Routes over all calls at once. */
export function reportRoutes(archive: Archive): Routes {
  const digests = () => [...archive.digests.values()];
  return {
    'GET /api/status': () => Response.json(archive.status()),
    'GET /api/calls': (request) =>
      Response.json(queueOf(digests(), queryOf(QueueQuery, request), archive.sensitivity())),
    'GET /api/trends': (request) => Response.json(trendsOf(digests(), queryOf(TrendsQuery, request).fromMs)),
    'GET /api/tuning': () => Response.json(tuningOf(digests())),
    'PUT /api/sensitivity': async (request) => {
      const { sensitivity } = checked(Sensitivity, await readJson(request));
      if (!archive.saveSensitivity)
        throw new HttpError(409, "A stack's sensitivity is set when it is deployed.");
      await archive.saveSensitivity(sensitivity);
      return done();
    },
    'GET /api/corrections.csv': async () =>
      new Response(await manifestOf(archive), {
        headers: {
          'content-type': 'text/csv; charset=utf-8',
          'content-disposition': 'attachment; filename="corrections.csv"',
        },
      }),
  };
}
