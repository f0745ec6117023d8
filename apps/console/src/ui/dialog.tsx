import './dialog.css';
import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button, type ButtonProps } from './button.js';
import { ErrorNotice } from './states.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** It is open for as long as it is rendered. The browser keeps the focus inside it, and closes it on Escape. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(document.activeElement);
  const titleId = useId();
  useEffect(() => {
    dialog.current?.showModal();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, [opener]);

  return createPortal(
    <dialog ref={dialog} className="dialog" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <Button className="dialog-close" look="quiet" icon={X} aria-label="Close" onClick={onClose} />
    </dialog>,
    document.body,
  );
}

interface FormDialogProps extends DialogProps {
  /** The text of the button that carries it out. */
  verb: string;
  danger?: boolean;
  /** The dialog closes if it resolves, and shows the error if it throws. */
  action: (form: FormData) => Promise<unknown>;
}

export function FormDialog({ title, verb, danger, action, onClose, children }: FormDialogProps) {
  const { mutate, isPending, error } = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <ErrorNotice error={error} />
        <div className="dialog-actions">
          <Button onClick={onClose}>Back</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} busy={isPending}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface DialogButtonProps extends Omit<FormDialogProps, 'onClose'> {
  /** The button that opens the dialog. */
  button: ButtonProps;
}

/** A button that first asks: for a confirmation, or for the fields among its children. */
export function DialogButton({ button, ...dialog }: DialogButtonProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && <FormDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
