// The two sections above the plans in the Plans view: what needs a person, and who works on what.

import { type ThemeIcon, TreeItemCollapsibleState } from 'vscode';

import type { Answer, Need, NeedKind, Worker } from './plans';
import { foldRow, icon, lines, noteRow, openOnClick, Row, RowIds, taskRow, unfoldedOf, withRemark } from './rows';
import { plain } from './text';

const UNFOLDED_OF_A_KIND = 2;
const UNFOLDED_WORKERS = 6;

export const AT_WORK_ICON = icon('play-circle', 'charts.blue');

/** In the order of `planls status`. The words follow a count. */
export const NEEDS: Record<NeedKind, { words: string; icon: ThemeIcon }> = {
  blocked: { words: 'blocked', icon: icon('circle-slash', 'charts.red') },
  conflict: { words: 'in conflict', icon: icon('warning', 'charts.red') },
  'lapsed-claim': { words: 'lapsed', icon: icon('history', 'charts.orange') },
  unmerged: { words: 'not merged', icon: icon('git-merge', 'charts.purple') },
  'maybe-done': { words: 'maybe done', icon: icon('question', 'charts.green') },
};

export function boardRows(answer: Answer): Row[] {
  const { attention, atWork } = answer;
  const namesPlans = answer.plans.length > 1;
  const needs: Row[] = [];
  for (const kind of Object.keys(NEEDS) as NeedKind[]) {
    const ids = new RowIds(kind);
    const entries = attention.entries.filter((need) => need.kind === kind).map((need) => needRows(need, ids, namesPlans));
    needs.push(...folding(kind, entries, UNFOLDED_OF_A_KIND, NEEDS[kind].words));
  }
  const ids = new RowIds('at work');
  const workers = atWork.entries.map((worker) => workerRows(worker, ids, namesPlans));
  return [
    ...section('Needs you', needs, attention),
    ...section('In progress', folding('at work', workers, UNFOLDED_WORKERS, 'in progress'), atWork),
  ];
}

function section(title: string, children: Row[], { entries, more }: { entries: unknown[]; more: number }): Row[] {
  if (children.length === 0) {
    return [];
  }
  const row = new Row(title, TreeItemCollapsibleState.Expanded);
  row.id = title;
  row.description = String(entries.length + more);
  row.children = more > 0 ? [...children, noteRow(`and ${String(more)} more`, 'ellipsis')] : children;
  return [row];
}

function folding(id: string, entries: Row[][], usual: number, words: string): Row[] {
  const shown = unfoldedOf(entries.length, usual);
  const rows = entries.slice(0, shown).flat();
  if (entries.length > shown) {
    rows.push(foldRow(id, `${String(entries.length - shown)} more ${words}`, 'ellipsis', entries.slice(shown).flat()));
  }
  return rows;
}

function needRows(need: Need, ids: RowIds, namesPlans: boolean): Row[] {
  const id = ids.next(`${need.plan}\n${need.task?.label ?? ''}`);
  const row = need.task ? taskRow(id, need.task) : new Row(plain(need.plan));
  row.id = id;
  row.location = need.location;
  row.iconPath = NEEDS[need.kind].icon;
  row.tooltip = lines(`${need.plan}: ${need.message}`, `${need.advice}: ${need.command}`);
  row.nextCommand = need.command;
  row.contextValue = `need ${need.verb ?? 'show'} copy`;
  openOnClick(row);
  const state = need.others > 0 ? `and ${String(need.others)} more: ${need.state}` : need.state;
  return withRemark(row, namesPlans && need.task ? `${state} · ${need.plan}` : state);
}

function workerRows({ plan, who, task }: Worker, ids: RowIds, namesPlans: boolean): Row[] {
  const row = taskRow(ids.next(`${plan}\n${task.label}`), task);
  row.iconPath = AT_WORK_ICON;
  row.tooltip = lines(`${plan}: ${task.label}`, who, task.openParts);
  row.contextValue = `task active ${task.verb}${task.command ? ' copy' : ''}`;
  return withRemark(row, namesPlans ? `${who} · ${plan}` : who);
}
