import { Module } from '@nestjs/common';
import { AuditController } from './audit/audit.controller.js';
import { Authenticator } from './auth/authenticator.js';
import { Guard } from './auth/guard.js';
import { Guesses } from './auth/guesses.js';
import { KeyStore } from './auth/key-store.js';
import { Reach } from './auth/reach.js';
import { Revocations } from './auth/revocations.js';
import { SignIn } from './auth/sign-in.js';
import { SignInRoutes } from './auth/sign-in.routes.js';
import { Sockets } from './auth/sockets.js';
import { Tokens } from './auth/tokens.js';
import { Audit } from './audit/audit.js';

@Module({
  controllers: [AuditController],
  providers: [
    // auth
    Authenticator,
    Guard,
    Guesses,
    KeyStore,
    Reach,
    Revocations,
    SignIn,
    SignInRoutes,
    Sockets,
    Tokens,
    // audit
    Audit,
  ],
  exports: [Audit, KeyStore, Reach, Sockets, Tokens],
})
export class AccessModule {}
