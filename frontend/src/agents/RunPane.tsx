import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { CommitLinks } from '../commits/CommitLinks'
import { QueryResult } from '../shared/QueryResult'
import { Figures } from '../shared/Figures'
import { count, dateAndTime, number } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Notice, Problem } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { saveTranscript, useRun, type Run, type RunPage, type Snippet } from './api'
import { RunLinks } from './Runs'
import { Snippets } from './Snippets'

interface RunPaneProps {
  id: string
  snippetId: string | undefined
}

export function RunPane({ id, snippetId }: RunPaneProps): JSX.Element {
  const page = useRun(id)
  return (
    <QueryResult query={page} what="the run">
      {({ run, subagents, timeline, commits, unfound }) => (
        <article className="page" aria-label="Run" tabIndex={0}>
          <Heading run={run} />
          {commits.length + unfound.length > 0 && <Commits commits={commits} unfound={unfound} />}
          {subagents.length > 0 && (
            <>
              <h2>Subagents</h2>
              <RunLinks runs={subagents} />
            </>
          )}
          {timeline.length < run.toolCalls && (
            <Notice>Retention has deleted some of its steps. The saved transcript has them all.</Notice>
          )}
          <Timeline snippets={timeline} snippetId={snippetId} />
        </article>
      )}
    </QueryResult>
  )
}

function Heading({ run }: { run: Run }): JSX.Element {
  const { open } = useNavigation()
  const saving = useMutation({ mutationFn: saveTranscript })
  const facts = [run.agentType, run.model, dateAndTime(run.startedAt), run.folder, run.branch, run.taskId]
  const minutes = Math.round((Date.parse(run.endedAt) - Date.parse(run.startedAt)) / 60_000)
  const figures = [
    {
      label: 'Outcome',
      value: run.success ? 'Succeeded' : 'Failed',
      note: typeof run.confidence === 'number' ? `confidence ${run.confidence.toFixed(2)}` : '',
    },
    { label: 'Tool calls', value: number(run.toolCalls), note: minutes > 0 ? `in ${count(minutes, 'minute')}` : '' },
    { label: 'Errors', value: number(run.errors + run.otherErrors), note: `${number(run.recoveries)} recovered from` },
    run.outputTokens > 0
      ? { label: 'Tokens out', value: number(run.outputTokens), note: `${number(run.inputTokens)} in` }
      : { label: 'Tokens out', value: '–', note: 'not recorded' },
  ]
  return (
    <>
      <header>
        <h2 className="run-title">{run.title || run.id}</h2>
        <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
        <p className="muted small row">
          <code>{run.id}</code>
          {run.forkedFrom && (
            <button className="link" onClick={() => open(linkTo.run(run.forkedFrom))}>
              Show the run that it was forked from
            </button>
          )}
          {run.parentId && (
            <button className="link" onClick={() => open(linkTo.run(run.parentId))}>
              Show its parent
            </button>
          )}
          <button className="link" onClick={() => saving.mutate(run.id)}>
            Save the transcript…
          </button>
        </p>
      </header>
      <Problem error={saving.error} />
      {saving.data && <Notice>{saving.data}</Notice>}
      <Figures figures={figures} />
    </>
  )
}

function Commits({ commits, unfound }: Pick<RunPage, 'commits' | 'unfound'>): JSX.Element {
  const guessed = new Set(commits.filter(({ guess }) => guess).map(({ row }) => row.hash))
  return (
    <>
      <h2>Commits</h2>
      <CommitLinks
        page={{ rows: commits.map(({ row }) => row), total: commits.length }}
        action={(row) =>
          guessed.has(row.hash) && (
            <span className="tag" title="By its folder, files and time">
              a guess
            </span>
          )
        }
      />
      {unfound.length > 0 && <p className="muted">Not in any repository that Quorum knows: {unfound.join(', ')}.</p>}
    </>
  )
}

const PAGE = 500

function Timeline({ snippets, snippetId }: { snippets: Snippet[]; snippetId: string | undefined }): JSX.Element {
  const [tab, setTab] = useState<'all' | 'trouble'>('all')
  const [most, setMost] = useState(() => PAGE + snippets.findIndex(({ id }) => id === snippetId))
  const shown = snippets.filter(({ snippetType }) => tab === 'all' || ['error', 'recovery'].includes(snippetType))
  return (
    <>
      <h2>Timeline</h2>
      <Tabs
        label="Steps"
        tabs={{ all: 'Every step', trouble: 'Errors and recoveries' }}
        current={tab}
        onChange={setTab}
      />
      {shown.length === 0 && <p className="muted">There are none.</p>}
      <Snippets snippets={shown.slice(0, most)} current={snippetId} />
      {shown.length > most && (
        <button className="link" onClick={() => setMost(most + PAGE)}>
          Show more of the {number(shown.length)}
        </button>
      )}
    </>
  )
}
