// A model on loopback that makes the tool calls of a script, and keeps what the agent sent it.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * @typedef {{ name: string, input: any, namespace?: string }} Call
 * @typedef {object} Protocol
 * @property {(request: any) => boolean} isTurn False for a side request, such as for the session's title.
 * @property {(request: any) => object[]} messages
 * @property {(message: any) => boolean} isOwn Whether the model wrote it.
 * @property {(call: Call | undefined, id: string) => any[]} reply The events of a call, or of a last word.
 */

/**
 * @param {Protocol} protocol
 * @param {(Call | undefined)[]} script A gap is a last word, as that of a sub-agent.
 */
export async function startModel(protocol, script) {
  /** @type {any[]} */
  const turns = [];
  /** The hosts that the agent asked for: this is its proxy too, and lets nothing through. @type {string[]} */
  const refused = [];

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const isProxied = !request.url?.startsWith('/');
    if (isProxied) refused.push(String(request.url));
    if (isProxied || request.method !== 'POST') return response.writeHead(404).end();

    const parsed = JSON.parse(body);
    const call = protocol.isTurn(parsed) ? script[turns.push(parsed) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of protocol.reply(call, `call_${turns.length}`)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  server.on('connect', (request, socket) => {
    refused.push(String(request.url));
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

  return {
    url: `http://127.0.0.1:${port}`,
    turns,
    refused,
    /** All that the model read in answer to a call of the script. @param {Call} call */
    answerTo(call) {
      const messages = protocol.messages(turns[script.indexOf(call) + 1]);
      return JSON.stringify(messages.slice(messages.findLastIndex(protocol.isOwn) + 1));
    },
    stop: () => server.close().closeAllConnections(),
  };
}
