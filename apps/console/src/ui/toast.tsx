import './toast.css';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { useEffect, useState } from 'react';

interface Toast {
  message: string;
  tone: 'success' | 'danger';
}

const SHOWN_MS = 5000;
let show: ((toast: Toast) => void) | undefined;

/** Says for a moment how an action went. */
export function toast(message: string, tone: Toast['tone'] = 'success'): void {
  show?.({ message, tone });
}

export function Toasts() {
  const [shown, setShown] = useState<Toast>();
  useEffect(() => {
    show = setShown;
    const timer = setTimeout(() => setShown(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div role="status">
      {shown && (
        <p className="toast" data-tone={shown.tone}>
          {shown.tone === 'success' ? <CircleCheck /> : <CircleAlert />} {shown.message}
        </p>
      )}
    </div>
  );
}
