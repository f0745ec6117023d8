import { Module } from '@nestjs/common';
import { Authenticator } from './authenticator.js';
import { Guard } from './guard.js';
import { Guesses } from './guesses.js';
import { KeyStore } from './key-store.js';
import { Reach } from './reach.js';
import { Revocations } from './revocations.js';
import { SignIn } from './sign-in.js';
import { SignInRoutes } from './sign-in.routes.js';
import { Sockets } from './sockets.js';
import { Tokens } from './tokens.js';

@Module({
  providers: [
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
  ],
  exports: [Authenticator, KeyStore, Reach, Revocations, Sockets, Tokens],
})
export class AuthModule {}
