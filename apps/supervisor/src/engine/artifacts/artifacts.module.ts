import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { ArtifactStore } from './artifact-store.js';
import { ArtifactsController } from './artifacts.controller.js';
import { UploadBodies } from './upload-bodies.js';

@Module({
  imports: [TasksModule],
  controllers: [ArtifactsController],
  providers: [ArtifactStore, UploadBodies],
  exports: [ArtifactStore],
})
export class ArtifactsModule {}
