import { Body, Controller, Get, HttpCode, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type RoomSummary,
  roomSummarySchema,
  type Scene,
  type SceneQuery,
  sceneQuerySchema,
  sceneSchema,
} from '#protocol';
import { Access, type Caller, CallerOf, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { RoomStore } from './room-store.js';
import { RoomName } from './rooms.controller.js';
import { SceneService } from './scene-service.js';

@ApiTags('Rooms')
@Controller('v1/rooms/:name')
export class ScenesController {
  constructor(
    private readonly store: RoomStore,
    private readonly scenes: SceneService,
  ) {}

  @Get('scene')
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("For a persona's task: what it sees of its room", sceneSchema)
  async show(
    @CallerOf() caller: Caller,
    @RoomName() name: string,
    @Query({ schema: sceneQuerySchema }) query: SceneQuery,
  ): Promise<Scene> {
    const room = await this.store.get({ tenant: tenantFor(caller, query.tenant), name });
    return this.scenes.show(room, caller, query);
  }

  @Put('summary')
  @HttpCode(204)
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: "For a persona's task: store the room's summary, and the facts that it found" })
  async summarise(
    @CallerOf() caller: Caller,
    @RoomName() name: string,
    @Body({ schema: roomSummarySchema }) summary: RoomSummary,
    @Tenant() tenant: string,
  ): Promise<void> {
    await this.scenes.summarise(await this.store.get({ tenant, name }), caller, summary);
  }
}
