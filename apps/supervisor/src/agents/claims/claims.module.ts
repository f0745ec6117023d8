import { Module } from '@nestjs/common';
import { ClaimStore } from './claim-store.js';
import { ClaimsController } from './claims.controller.js';

@Module({ controllers: [ClaimsController], providers: [ClaimStore] })
export class ClaimsModule {}
