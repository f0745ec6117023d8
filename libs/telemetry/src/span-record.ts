import type { Attributes, HrTime, SpanKind, SpanStatus } from '@opentelemetry/api';

/** A span that agent code ended in a host or runner, on its way to the worker's exporter. */
export interface SpanRecord {
  scope: string;
  name: string;
  kind: SpanKind;
  traceId: string;
  spanId: string;
  parent?: string;
  startTime: HrTime;
  endTime: HrTime;
  attributes: Attributes;
  status: SpanStatus;
  events: { name: string; time: HrTime; attributes?: Attributes }[];
}
