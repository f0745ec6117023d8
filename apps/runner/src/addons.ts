// A package whose native addon is refused often reports something else, such as a broken installation.
let refused: string | undefined;

/** Notes an addon that Node's permission model keeps this process from loading. */
export function noteRefusedAddons(): void {
  const dlopen = process.dlopen.bind(process);
  process.dlopen = (...args) => {
    try {
      dlopen(...args);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_DLOPEN_DISABLED') refused ??= args[1];
      throw error;
    }
  };
}

/** Adds to the message of a failure that an addon was refused, if one was. */
export function withRefusedAddon(message: string): string {
  if (!refused) return message;
  const remedy = 'If it needs that, make the agent persistent, or a command.';
  return `${message}\nThe sandbox refused the native addon ${refused}, as a dynamic agent may load none. ${remedy}`;
}
