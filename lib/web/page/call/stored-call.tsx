import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import type { TurnEmotion } from '../../../call/emotion.js';
import type { Contour } from '../../media/contour.js';
import type { Waveform } from '../../media/peaks.js';
import { oneAtATime } from '../../one-at-a-time.js';
import type { CallDetail } from '../../routes/calls.js';
import { get, send, useResource } from '../api.js';
import { fileName } from '../format.js';
import type { KeyHelp } from '../frame.js';
import { Icon } from '../icons.js';
import { useKeys } from '../keys.js';
import { Banner, Waiting } from '../states.js';
import type { ViewProps } from '../status.js';
import { toast, toastFailure } from '../toast.js';
import { CallView } from './call-view.js';
import { CustomerChoice } from './customer-choice.js';
import { DeleteDialog } from './delete-dialog.js';

export const CORRECTING_KEYS: KeyHelp[string] = [
  ['1 2 3 4', 'Label the turn angry, happy, neutral or not speech'],
  ['0', 'Take your label away'],
  ['R', 'Mark as reviewed'],
  ['Esc', 'Back to the queue'],
];

/** Quick keystrokes must reach the server in the order in which they were made. */
const inTurn = oneAtATime();

/** Asks again until the server has decoded the whole recording. */
function useWaveform(path: string | null): { waveform?: Waveform; error?: string } {
  const [state, setState] = useState({});
  useEffect(() => {
    let wanted = true;
    async function load(from: string): Promise<void> {
      const waveform = await get<Waveform>(from);
      if (wanted) setState({ waveform });
      if (wanted && !waveform.complete) await load(from);
    }
    setState({});
    if (path) load(path).catch((error: Error) => wanted && setState({ error: error.message }));
    return () => {
      wanted = false;
    };
  }, [path]);
  return state;
}

interface StoredCallProps extends ViewProps {
  id: string;
  queueLink: string;
}

function LoadedCall({
  id,
  call,
  status,
  params,
  queueLink,
  refresh,
}: StoredCallProps & { call: CallDetail }) {
  const { labels, reviewed, analyzing, playable } = call;
  const path = `calls/${id}`;
  // A new label brings the same turns again, and a long transcript should not be drawn anew for it.
  const resultText = useMemo(() => JSON.stringify(call.result), [call.result]);
  const result = useMemo(() => call.result, [resultText]);
  const version = new URLSearchParams({ version: `${call.recordingVersion} ${result.durationSeconds}` });
  const { waveform, error } = useWaveform(playable ? `${path}/waveform?${version}` : null);
  const contourOf = useCallback(
    (index: number) => get<Contour>(`${path}/turns/${index}/contour`),
    [path, result],
  );
  const [asking, setAsking] = useState<'customer' | 'delete' | null>(null);

  const change = (method: string, part: string, body: object) =>
    inTurn(() => send(method, `${path}/${part}`, body)).then(refresh, toastFailure);
  const toggleReviewed = () => change('PUT', 'reviewed', { reviewed: !reviewed });
  const leave = () => location.assign(queueLink);
  const label = (index: number, to: TurnEmotion | null) => {
    const { start, end, channel } = result.turns[index];
    change('PUT', 'label', { start, end, channel, label: to });
  };
  const analyze = (customer?: string) => {
    setAsking(null);
    change('POST', 'analysis', { customer });
  };
  const remove = (files: boolean) =>
    send('DELETE', `${path}?files=${files}`, {}).then(() => {
      toast({ text: `Deleted ${fileName(result.source)}.` });
      leave();
    }, toastFailure);
  useKeys({ r: toggleReviewed, Escape: asking ? () => setAsking(null) : leave });

  const isChoosing = asking === 'customer' || result.status === 'needs-role';
  const hasLostRecording = !playable && result.turns.some((turn) => turn.channel !== null);
  return (
    <CallView
      {...{ result, labels, params }}
      media={playable ? { audioUrl: `api/${path}/audio?${version}`, waveform, contourOf } : null}
      onLabel={label}
      back={
        <a class="button quiet" href={queueLink} title="Back to the queue (Esc)">
          <Icon name="back" />
        </a>
      }
      actions={
        <div class="row actions">
          {result.customer ? (
            <button
              type="button"
              aria-expanded={isChoosing}
              onClick={() => setAsking(isChoosing ? null : 'customer')}
            >
              <Icon name="person" /> Change customer
            </button>
          ) : (
            <button type="button" disabled={analyzing} onClick={() => analyze()}>
              Analyse again
            </button>
          )}
          <button type="button" aria-pressed={reviewed} onClick={toggleReviewed}>
            <Icon name="check" /> {reviewed ? 'Reviewed' : 'Mark as reviewed'} <kbd>R</kbd>
          </button>
          <button type="button" onClick={() => setAsking('delete')}>
            <Icon name="trash" /> Delete
          </button>
        </div>
      }
      questions={(player) => (
        <>
          {analyzing && (
            <Banner tone="plain">
              <span class="spinner" /> Analysing this call again…
            </Banner>
          )}
          {hasLostRecording && (
            <Banner tone="plain">The recording is no longer there, so it cannot be played.</Banner>
          )}
          {error && <Banner tone="warning">{error}</Banner>}
          {isChoosing && !analyzing && <CustomerChoice result={result} player={player} onChoose={analyze} />}
          {asking === 'delete' && (
            <DeleteDialog call={call} kind={status.kind} onDelete={remove} onClose={() => setAsking(null)} />
          )}
        </>
      )}
    />
  );
}

/** The call view over the server's routes, with everything that changes a call. */
export function StoredCallView(props: StoredCallProps) {
  const { revision, pending } = props.status;
  const { data, error } = useResource<CallDetail>(`calls/${props.id}`, `${revision} ${pending}`);
  return data && !error ? <LoadedCall call={data} {...props} /> : <Waiting error={error} />;
}
