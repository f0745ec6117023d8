import { applyDecorators, type INestApplication } from '@nestjs/common';
import { ApiOperation, ApiResponse, DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { z } from 'zod';
import { problemSchema } from '#protocol';

/** Documents a route: what it does, and what it answers with. */
export function DocumentedResponse(summary: string, schema: z.ZodType, status = 200): MethodDecorator {
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({ status, standardSchema: schema }),
    ApiResponse({ status: 'default', description: 'A refusal (RFC 9457)', standardSchema: problemSchema }),
  );
}

export function serveDocumentation(app: INestApplication): void {
  const outline = new DocumentBuilder()
    .setTitle('God Mode')
    .setDescription('Submit tasks to agents, and follow them to their end.')
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'key' })
    .build();
  SwaggerModule.setup('docs', app, () => SwaggerModule.createDocument(app, outline), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'God Mode API',
    swaggerOptions: {
      // The page would otherwise ask an outside service to validate the document.
      validatorUrl: null,
      // Of so many routes it draws only those in view, so a browser's search finds no others.
      filter: true,
    },
  });
}
