import { Module } from '@nestjs/common';

export const KUBERNETES_ENTITIES = [];

@Module({})
export class KubernetesModule {}
