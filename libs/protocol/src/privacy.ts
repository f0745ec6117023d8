import { z } from 'zod';

export const REDACTION_KINDS = ['email', 'phone', 'card', 'secret'] as const;

/** What godmode.yaml says to redact. A supervisor tells its workers. */
export interface RedactionRules {
  kinds: ((typeof REDACTION_KINDS)[number] | { name: string; pattern: string })[];
  /** Whose phone numbers are found without their country code too. */
  phoneCountries: string[];
}

export const secretStatusSchema = z
  .object({
    state: z.enum(['settled', 'waiting_for_replicas', 'reencrypting', 'waiting_for_attempts', 'stuck']),
    message: z.string(),
    keyId: z.string().meta({ description: 'Names the secret that encrypts now, without revealing it' }),
    oldKeyIds: z.array(z.string()).meta({ description: 'The earlier secrets that are still needed' }),
    progress: z
      .object({
        pass: z.int().meta({ description: 'The last pass is the one that finds nothing left' }),
        scanned: z.int(),
        total: z.number().meta({ description: 'An estimate of what a pass scans' }),
        reencrypted: z.int(),
      })
      .nullable(),
  })
  .meta({ id: 'SecretStatus' });
export type SecretStatus = z.output<typeof secretStatusSchema>;
