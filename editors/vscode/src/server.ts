// The language client's life.

import { EventEmitter, type TextDocument, TextDocumentChangeReason, window, workspace } from 'vscode';
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type LanguageClientOptions,
  type Location,
  RevealOutputChannelOn,
  State,
} from 'vscode-languageclient/node';

import { findBinary } from './binary';
import { BinaryFault } from './binaryFault';
import { DATA_FILES } from './paths';
import { executeCommand } from './pipeline';
import { renaming } from './rename';
import { withoutPassingFindings } from './saving';
import { plain } from './text';
import { VERIFY_FEATURE } from './verify';

export interface Status {
  reason: string;
  headline: string;
  nextTask: Location | null;
  canTidy: boolean;
  canArchive: boolean;
}

// All Markdown is sent, since a planls.toml can make a plan of any file. The server ignores the rest.
const DOCUMENTS = [
  { scheme: 'file', language: 'markdown' },
  ...DATA_FILES.map((pattern) => ({ scheme: 'file', pattern })),
];

function settings(): { owner?: string } {
  return { owner: workspace.getConfiguration('planls').get('owner') };
}

/** The client copies the server's standard error, and so its log, to the output pane. */
function environment(): NodeJS.ProcessEnv {
  const log = workspace.getConfiguration('planls').get<string>('log');
  return log ? { ...process.env, PLANLS_LOG: log } : process.env;
}

export class Server {
  private readonly changed = new EventEmitter<void>();
  /** Fires when the status of a plan may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly plansChanged = new EventEmitter<void>();
  /** Fires when the answer to `planls/plans` may have changed. */
  readonly onDidChangePlans = this.plansChanged.event;
  /** The program that runs as the server. */
  binary: string | undefined;
  private current: LanguageClient | undefined;
  private fault: BinaryFault | undefined;
  private restarts: Promise<void> = Promise.resolve();
  private pendingRestarts = 0;
  /** It outlives each client, or a restart would close the output pane. */
  private readonly output = window.createOutputChannel('planls');

  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** False for a server that is too old to answer `planls/plans` in full. */
  get listsPlans(): boolean {
    const extras = this.client?.initializeResult?.capabilities.experimental as { attention?: boolean } | undefined;
    return extras?.attention === true;
  }

  /** Meanwhile, what the last server said stays on the screen. */
  get isStarting(): boolean {
    return this.pendingRestarts > 0 || this.current?.state === State.Starting;
  }

  /** Restarts run one after another, or two clients would register the same commands. */
  restart(): Promise<void> {
    this.pendingRestarts++;
    this.restarts = this.restarts.then(async () => {
      // The client reports a failed start itself.
      await this.start().catch(() => undefined);
      this.pendingRestarts--;
      this.plansChanged.fire();
    });
    return this.restarts;
  }

  /** The settings editor stores a path at each pause in typing it, so a wrong one stops and opens nothing. */
  async followPath(): Promise<void> {
    const binary = await findBinary();
    if ('fault' in binary) {
      this.fault?.reword(binary.fault);
      window.setStatusBarMessage(plain(binary.fault), 10_000);
    } else if (binary.path !== this.binary) {
      await this.restart();
    }
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    this.binary = undefined;
    this.fault?.dispose();
    this.fault = undefined;
    this.changed.fire();
    this.plansChanged.fire();
    await client?.dispose().catch(() => undefined);
  }

  /** For a command that the server can't carry out. */
  explainAbsence(): void {
    if (this.fault) {
      void this.fault.show();
    } else {
      void window.showWarningMessage('planls is not running; try "planls: Restart Server".');
    }
  }

  async sendSettings(): Promise<void> {
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { planls: settings() } });
  }

  async status(document: TextDocument): Promise<Status | null> {
    const client = this.client;
    if (!client || document.uri.scheme !== 'file') {
      return null;
    }
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return client.sendRequest<Status | null>('planls/status', { textDocument });
  }

  private async start(): Promise<void> {
    await this.stop();
    const binary = await findBinary();
    if ('fault' in binary) {
      this.fault = new BinaryFault(binary.fault);
      return;
    }
    const executable = { command: binary.path, args: ['lsp'], options: { env: environment() } };
    this.current = new LanguageClient('planls', 'planls', executable, this.options());
    this.current.registerFeature(VERIFY_FEATURE);
    this.binary = binary.path;
    const tell = (): void => {
      this.plansChanged.fire();
    };
    this.current.onNotification('planls/plansChanged', tell);
    // After a crash the client starts the server again, and has begun to by the time of this call.
    this.current.onDidChangeState(() => setTimeout(tell));
    await this.current.start();
    this.changed.fire();
    if (!this.listsPlans) {
      this.fault = new BinaryFault(`${binary.path} is too old for this extension.`);
    }
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: DOCUMENTS,
      initializationOptions: settings,
      outputChannel: this.output,
      // The client would show "Request … failed" on top of the plain message.
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, withoutPassingFindings(uri, diagnostics));
          this.changed.fire();
        },
        // By its text alone, the undo of a reload looks like an edit by hand.
        didChange: async (event, next) => {
          await next(event);
          if (event.reason === TextDocumentChangeReason.Undo) {
            const textDocument = this.client?.code2ProtocolConverter.asTextDocumentIdentifier(event.document);
            await this.client?.sendNotification('planls/undo', { textDocument });
          }
        },
        executeCommand,
        ...renaming(() => this.client),
      },
    };
  }
}
