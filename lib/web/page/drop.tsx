import { useEffect, useState } from 'preact/hooks';
import { send } from './api.js';
import { count, dayOf } from './format.js';
import { Icon } from './icons.js';
import { toast, toastFailure } from './toast.js';

/** Each drop gets a folder of its own, so that it never overwrites a call with the same name. */
async function upload(files: File[]): Promise<void> {
  const drop = `${dayOf(Date.now())}-${crypto.randomUUID().slice(0, 8)}`;
  // Smallest first: a transcript is then in place before its recording starts an analysis.
  for (const file of files.toSorted((a, b) => a.size - b.size)) {
    toast({ text: `Adding ${file.name}…` });
    await send('PUT', `drops/${drop}/${encodeURIComponent(file.name)}`, file);
  }
  toast({ text: `Added ${count(files.length, 'file')} for analysis.` });
  location.hash = `#/?status=all&words=${drop}`;
}

function addFiles(files: FileList | null | undefined): void {
  if (files?.length) upload([...files]).catch(toastFailure);
}

export function AddButton() {
  return (
    <label class="button">
      <Icon name="upload" />
      Add a call
      <input
        class="unseen"
        type="file"
        multiple
        onChange={({ currentTarget }) => {
          addFiles(currentTarget.files);
          currentTarget.value = '';
        }}
      />
    </label>
  );
}

/** Takes files dropped anywhere on the page. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
      const onFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, onFiles, { signal: listeners.signal });
    };
    on('dragover', () => setHovering(true));
    on('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setHovering(false);
      if ([...(dataTransfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
        toastFailure(new Error('A folder cannot be dropped. Open it and drop its files.'));
      } else addFiles(dataTransfer?.files);
    });
    return () => listeners.abort();
  }, []);

  if (!hovering) return null;
  return (
    <div class="drop">
      <div class="empty">
        <Icon name="upload" />
        <h2>Drop to analyse</h2>
        <p>A recording, a transcript, or both with the same name.</p>
      </div>
    </div>
  );
}
