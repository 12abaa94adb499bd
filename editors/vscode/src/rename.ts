// After an error or no answer VS Code asks the next provider, and Markdown's own rename would replace a task's
// whole heading or every tag of one name. So a refusal has to end the rename in another way.

import { MarkdownString, window, WorkspaceEdit } from 'vscode';
import { type LanguageClient, PrepareRenameRequest, Range, type RenameMiddleware } from 'vscode-languageclient/node';

import { plain } from './text';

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
        throw new Error('Only a written task id or a requirement label of a plan can be renamed by planls.');
      }
      return client.protocol2CodeConverter.asRange(answer);
    },

    async provideRenameEdits(document, position, name, token, next) {
      let refusal = 'nothing was renamed; try again';
      try {
        const edit = await next(document, position, name, token);
        if (edit) {
          return edit;
        }
      } catch (error) {
        refusal = (error as Error).message;
      }
      if (!token.isCancellationRequested) {
        void window.showWarningMessage(`planls: ${plain(refusal)}`);
      }
      return new WorkspaceEdit();
    },
  };
}

/** VS Code goes on after an `Error` or a string. Markdown it shows at the cursor, and stops. */
function stopWith(refusal: unknown): Promise<never> {
  const { value } = new MarkdownString().appendText(`planls: ${(refusal as Error).message}`);
  // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors
  return Promise.reject({ value });
}
