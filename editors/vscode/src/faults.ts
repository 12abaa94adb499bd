// What the user sees of a request that fails: one plain sentence, without the protocol's words.

import { CancellationError, window } from 'vscode';
import { ErrorCodes, LSPErrorCodes, ResponseError } from 'vscode-languageclient/node';

import { plain } from './text';

/** Undefined where the user has asked for it to stop. */
export function inPlainWords(fault: unknown): string | undefined {
  if (fault instanceof CancellationError) {
    return undefined;
  }
  const code: number | undefined = fault instanceof ResponseError ? fault.code : undefined;
  if (code === LSPErrorCodes.RequestCancelled) {
    return undefined;
  }
  // The server gives this code to its refusals, which are written for the user.
  if (code === ErrorCodes.InvalidParams) {
    return `planls: ${plain((fault as Error).message.replace(/^planls: /, ''))}`;
  }
  console.error(fault);
  return 'planls could not do that. Try again, or run "planls: Restart Server".';
}

export function tell(fault: unknown): undefined {
  const words = inPlainWords(fault);
  if (words) {
    void window.showWarningMessage(words);
  }
  return undefined;
}
