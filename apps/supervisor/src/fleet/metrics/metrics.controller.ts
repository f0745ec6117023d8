import { Controller, Get, Header } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { Access } from '../../access/index.js';
import { Metrics } from './metrics.js';

@ApiTags('Operations')
@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get('metrics')
  @Access('metrics', { fleet: true })
  @Header('content-type', prometheusContentType)
  @ApiOperation({ summary: 'Metrics, for Prometheus' })
  scrape(): Promise<string> {
    return this.metrics.render();
  }
}
