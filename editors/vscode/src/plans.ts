// The server's answer about all plans, kept current for the view and the status bar.

import { setTimeout as sleep } from 'node:timers/promises';
import { Disposable, EventEmitter } from 'vscode';
import type { Location } from 'vscode-languageclient/node';

import type { Server } from './server';

/** Between two requests, so that typing or a busy agent costs few. */
const PAUSE_MS = 250;

export type Verb = 'claim' | 'release' | 'done' | 'unblock';
export type ListName = 'active' | 'ready' | 'blocked' | 'waiting';
export type NeedKind = 'blocked' | 'conflict' | 'lapsed-claim' | 'unmerged' | 'maybe-done';

export interface Task {
  title: string;
  /** The id and the title. */
  label: string;
  priority: string | null;
  owner: string | null;
  branch: string | null;
  remark: string | null;
  openParts: string | null;
  location: Location;
  /** Null, as the command is, for a task that is not saved yet. */
  item: string | null;
  listedIn: unknown;
  verb: Verb | 'show';
  command: string | null;
}

export interface Plan extends Record<ListName, { tasks: Task[]; more: number }> {
  name: string;
  path: string;
  uri: string | null;
  dialect: string;
  stage: string;
  reason: string;
  done: number;
  total: number;
  hasWork: boolean;
  group: 'current' | 'idle' | 'finished';
  /** How many agents could each claim a task now. */
  room: number;
  atWork: number;
  needs: NeedKind[];
  step: { title: string; command: string } | null;
  nextTask: Location | null;
}

/** Something that only a person can settle. */
export interface Need {
  kind: NeedKind;
  plan: string;
  message: string;
  state: string;
  /** How many further tasks the command settles. */
  others: number;
  advice: string;
  command: string;
  verb: Verb | null;
  location: Location;
  task: Task | null;
}

export interface Worker {
  plan: string;
  who: string;
  task: Task;
}

export interface Answer {
  attention: { entries: Need[]; more: number };
  atWork: { entries: Worker[]; more: number };
  /** The one to continue comes first. */
  plans: Plan[];
  /** The title of the fold for the plans that are not current. */
  folded: string | null;
  more: number;
  errors: string[];
}

const NONE = { entries: [], more: 0 };
const NO_PLANS: Answer = { attention: NONE, atWork: NONE, plans: [], folded: null, more: 0, errors: [] };

/** `3/8`. */
export function progress(plan: Plan): string {
  return `${String(plan.done)}/${String(plan.total)}`;
}

/** `In build · 3/8`. */
export function standing(plan: Plan): string {
  return plan.total > 0 ? `${plan.stage} · ${progress(plan)}` : plan.stage;
}

export class Plans implements Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  answer = NO_PLANS;
  private readonly following: Disposable;
  private isAsking = false;
  private isStale = false;

  constructor(private readonly server: Server) {
    this.following = server.onDidChangePlans(() => this.refresh());
  }

  /** The plan that `planls status` says to continue. */
  get recommended(): Plan | undefined {
    return this.answer.plans.find((plan) => plan.hasWork);
  }

  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    while (this.isStale) {
      this.isStale = false;
      const answer = await this.ask();
      // Drawing again would close a tooltip that is being read.
      if (JSON.stringify(answer) !== JSON.stringify(this.answer)) {
        this.answer = answer;
        this.changed.fire();
      }
      await sleep(PAUSE_MS);
    }
    this.isAsking = false;
  }

  dispose(): void {
    Disposable.from(this.following, this.changed).dispose();
  }

  private async ask(): Promise<Answer> {
    const { client } = this.server;
    if (!client || !this.server.listsPlans) {
      // Without plans the view goes, and the side bar would jump to another.
      return this.server.isStarting ? this.answer : NO_PLANS;
    }
    // The server tells the user itself if it fails.
    return client.sendRequest<Answer>('planls/plans', {}).catch(() => this.answer);
  }
}
