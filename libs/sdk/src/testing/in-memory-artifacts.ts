import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { ArtifactBody, ArtifactOptions } from '#client';
import type { Artifact } from '#protocol';

/** One task's artifacts. */
export class InMemoryArtifacts {
  readonly files = new Map<string, Buffer>();

  async put(name: string, body: ArtifactBody, options?: ArtifactOptions): Promise<Artifact> {
    const bytes =
      typeof body === 'string' || body instanceof Uint8Array
        ? Buffer.from(body)
        : await buffer(Readable.from(body));
    this.files.set(name, bytes);
    const contentType = options?.contentType ?? 'application/octet-stream';
    return { name, size: bytes.length, contentType, createdAt: new Date().toISOString() };
  }

  get(name: string): Promise<Readable> {
    const bytes = this.files.get(name);
    return bytes
      ? Promise.resolve(Readable.from(bytes))
      : Promise.reject(new Error(`There is no artifact "${name}".`));
  }
}
