import { SendHorizontal } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { messageOf } from '#util/text';
import { Button, Notice, plural } from '../../ui/index.js';
import type { RoomState } from './use-room.js';

function describeTyping(names: string[]): string {
  if (names.length === 0) return '';
  return `${new Intl.ListFormat('en').format(names)} ${names.length === 1 ? 'is' : 'are'} typing…`;
}

interface ComposerProps {
  room: RoomState;
  maySpeak: boolean;
  onSend: () => void;
}

export function Composer({ room, maySpeak, onSend }: ComposerProps) {
  const [draft, setDraft] = useState('');
  const [unsent, setUnsent] = useState(0);
  const [refusal, setRefusal] = useState<string>();

  async function send() {
    if (draft.trim() === '') return;
    onSend();
    setDraft('');
    setRefusal(undefined);
    setUnsent((count) => count + 1);
    try {
      await room.say(draft);
    } catch (error) {
      setRefusal(messageOf(error));
      setDraft((since) => (since ? `${draft}\n${since}` : draft));
    } finally {
      setUnsent((count) => count - 1);
    }
  }

  function sendOnEnter(event: KeyboardEvent) {
    // While an input method composes, Enter chooses a word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className="composer">
      {refusal && <Notice tone="danger">Not sent. {refusal}</Notice>}
      <p className="composer-news muted small truncate">
        {room.state === 'reconnecting' && unsent > 0
          ? `${plural(unsent, 'line')} will be sent once the room is back.`
          : describeTyping(room.typing)}
      </p>
      <div className="composer-line">
        <textarea
          aria-label="Message"
          rows={1}
          disabled={!maySpeak}
          placeholder={maySpeak ? `Message as ${room.username ?? ''}` : 'Your key can only listen'}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        <Button
          look="primary"
          icon={SendHorizontal}
          aria-label="Send"
          disabled={!maySpeak}
          onClick={() => void send()}
        />
      </div>
    </div>
  );
}
