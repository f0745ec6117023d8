import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.js';
import { DialogButton } from './dialog.js';
import { toast } from './toast.js';

/** For what is easy to undo, and so asks nothing. A failure is shown as a toast. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const { mutate, isPending } = useMutation({
    mutationFn: action,
    onError: (error) => toast(error.message, 'danger'),
  });
  return <Button {...button} busy={isPending} onClick={() => mutate()} />;
}

interface DeleteButtonProps {
  verb?: string;
  name: string;
  action: () => Promise<unknown>;
  /** What will follow from it. */
  children: ReactNode;
}

export function DeleteButton({ verb = 'Delete', name, action, children }: DeleteButtonProps) {
  return (
    <DialogButton
      button={{ look: 'quiet', icon: Trash2, 'aria-label': `${verb} ${name}` }}
      title={`${verb} ${name}?`}
      verb={verb}
      danger
      action={action}
    >
      <p>{children}</p>
    </DialogButton>
  );
}
