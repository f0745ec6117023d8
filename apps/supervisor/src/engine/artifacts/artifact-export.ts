import { Injectable } from '@nestjs/common';
import { Bytes, everyRow, EXPORT_PAGE, type TaskExport, type TaskRef } from '../../platform/index.js';
import { ArtifactStore } from './artifact-store.js';
import { ArtifactRow } from './store/index.js';

@Injectable()
export class ArtifactExport implements TaskExport {
  constructor(private readonly artifacts: ArtifactStore) {}

  fieldsOf(tasks: TaskRef[]): object[] {
    return tasks.map(({ id }) => ({ artifacts: this.artifactsOf(id) }));
  }

  private async *artifactsOf(id: string): AsyncGenerator<object> {
    const rows = everyRow<ArtifactRow>((last) =>
      this.artifacts.list(id, { cursor: last?.name, limit: EXPORT_PAGE }),
    );
    for await (const row of rows) {
      const { name, size, contentType, createdAt } = row;
      yield { name, size, contentType, createdAt, base64: new Bytes(this.artifacts.read(row)) };
    }
  }
}
