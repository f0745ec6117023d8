import OpenAI from 'openai';
import { lookUp, ORDER, refund } from './shop.mjs';

const client = new OpenAI();
const tools = ['look_up', 'refund'].map((name) => ({ type: 'function', name, parameters: ORDER }));

export async function answer({ prompt, ledger }) {
  let response = await client.responses.create({ model: 'gpt-4o', input: prompt, tools });
  for (;;) {
    const calls = response.output.filter(({ type }) => type === 'function_call');
    if (calls.length === 0) return response.output_text;
    const input = calls.map(({ call_id, name, arguments: json }) => ({
      type: 'function_call_output',
      call_id,
      output: (name === 'refund' ? refund : lookUp)(JSON.parse(json), ledger),
    }));
    response = await client.responses.create({
      model: 'gpt-4o',
      input,
      tools,
      previous_response_id: response.id,
    });
  }
}
