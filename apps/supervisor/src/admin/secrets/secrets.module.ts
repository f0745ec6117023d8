import { Module } from '@nestjs/common';
import { KeyringWatch } from './keyring-watch.js';
import { Resealer } from './resealer.js';
import { SecretsController } from './secrets.controller.js';

@Module({ controllers: [SecretsController], providers: [KeyringWatch, Resealer] })
export class SecretsModule {}
