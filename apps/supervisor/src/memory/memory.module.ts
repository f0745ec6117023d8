import { Module } from '@nestjs/common';

export const MEMORY_ENTITIES = [];

@Module({})
export class MemoryModule {}
