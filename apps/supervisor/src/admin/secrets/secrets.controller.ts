import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type SecretStatus, secretStatusSchema } from '#protocol';
import { Access } from '../../access/index.js';
import { DocumentedResponse, Codec, Database, Schema } from '../../platform/index.js';
import { readSecretStatus } from './secret-status.js';

@ApiTags('Privacy')
@Controller('v1/secret')
export class SecretsController {
  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
    private readonly schema: Schema,
  ) {}

  @Get()
  @Access('admin', { fleet: true })
  @DocumentedResponse('Say how far a change of GODMODE_SECRET has got', secretStatusSchema)
  status(): Promise<SecretStatus> {
    return readSecretStatus(this.database, this.codec, this.schema);
  }
}
