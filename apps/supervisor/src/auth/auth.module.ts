import { Module } from '@nestjs/common';
import { Authenticator } from './authenticator.js';
import { Guard } from './guard.js';
import { KeyStore } from './key-store.js';
import { SignIn } from './sign-in.js';
import { SignInRoutes } from './sign-in.routes.js';
import { Tokens } from './tokens.js';

@Module({
  providers: [Authenticator, Guard, KeyStore, SignIn, SignInRoutes, Tokens],
  exports: [Authenticator, Tokens],
})
export class AuthModule {}
