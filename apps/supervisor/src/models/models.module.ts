import { Module } from '@nestjs/common';

export const MODELS_ENTITIES = [];

@Module({})
export class ModelsModule {}
