import type { Deployed, Json } from '../template.js';

interface RuleProperties {
  EventPattern?: Json;
  Targets: { Arn: string }[];
}

/** EventBridge's patterns, as far as the stack uses them: exact values and prefixes. */
function fits(pattern: Json, value: unknown): boolean {
  if (Array.isArray(pattern)) {
    return pattern.some(
      (option) => option === value || String(value).startsWith(Object(option).prefix ?? '\0'),
    );
  }
  return Object.entries(pattern ?? {}).every(([name, inner]) => fits(inner as Json, Object(value)[name]));
}

/** Sends an event to the queue of each of the template's rules that it fits. */
export function eventBus(deployed: Deployed, send: (queueArn: string, body: string) => void) {
  const rules = deployed.all<RuleProperties>('AWS::Events::Rule').map(({ properties }) => properties);
  return (source: string, detailType: string, detail: object): void => {
    const event = { source, 'detail-type': detailType, detail };
    for (const { EventPattern, Targets } of rules) {
      if (EventPattern && fits(EventPattern, event)) send(Targets[0].Arn, JSON.stringify(event));
    }
  };
}
