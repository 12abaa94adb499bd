// After an error or no answer VS Code asks the next provider, and Markdown's own rename would replace a task's
// whole heading or every tag of one name. So a refusal has to end the rename in another way.

import { MarkdownString, window, WorkspaceEdit } from 'vscode';
import { type LanguageClient, PrepareRenameRequest, Range, type RenameMiddleware } from 'vscode-languageclient/node';

import { inPlainWords, tell } from './faults';

export function renaming(currentClient: () => LanguageClient | undefined): RenameMiddleware {
  return {
    // The client's own request would turn both a refusal and "not mine" into the same error.
    async prepareRename(document, position, token, next) {
      const client = currentClient();
      if (!client) {
        return next(document, position, token);
      }
      const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      const answer = await client.sendRequest(PrepareRenameRequest.type, place, token).catch(stopWith);
      if (!Range.is(answer)) {
        throw new Error('planls renames only a task id that is written in a plan, or a requirement label.');
      }
      return client.protocol2CodeConverter.asRange(answer);
    },

    async provideRenameEdits(document, position, name, token, next) {
      try {
        const edit = await next(document, position, name, token);
        if (edit) {
          return edit;
        }
        if (!token.isCancellationRequested) {
          void window.showWarningMessage('planls: nothing was renamed; try again');
        }
      } catch (refusal) {
        tell(refusal);
      }
      return new WorkspaceEdit();
    },
  };
}

/** VS Code goes on after an `Error` or a string. Markdown it shows at the cursor, and stops. */
function stopWith(refusal: unknown): Promise<never> {
  const { value } = new MarkdownString().appendText(inPlainWords(refusal) ?? 'planls: nothing was renamed');
  // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors
  return Promise.reject({ value });
}
