import { useState, type JSX } from 'react'
import { ago } from '../shared/format'
import { useTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { useNow } from '../shared/useNow'
import { AgentSetup } from './AgentSetup'
import {
  followFolder,
  ingestTranscripts,
  pickTranscript,
  refreshAgents,
  type AgentsStatus,
  type HookStatus,
  type IngestResult,
} from './api'

/** Where runs come from: a file, followed folders, or the hook. */
export function Sources({ status }: { status: AgentsStatus }): JSX.Element {
  const [path, setPath] = useState('')
  const task = useTask<IngestResult | undefined>(refreshAgents)
  const act = (work: () => Promise<void>): void => task.mutate(() => work().then(() => undefined))
  const browse = (folder: boolean): void => act(async () => setPath((await pickTranscript(folder)) || path))
  const offered = status.installed.filter(({ folder }) => !status.folders.includes(folder))
  const idle = path.trim() === '' || task.isPending
  return (
    <div className="page sources">
      <h2>Transcripts</h2>
      <p className="muted">
        Quorum reads only what you add here, masks secrets, and keeps a compressed copy. It knows{' '}
        {status.agents.map(({ name }) => name).join(', ')} and OpenAI chats.
      </p>
      <div className="field-with-button">
        <label className="field">
          A transcript, or a folder of them
          <input value={path} spellCheck={false} onChange={(event) => setPath(event.target.value)} />
        </label>
        <div className="row">
          <button onClick={() => browse(false)}>File…</button>
          <button onClick={() => browse(true)}>Folder…</button>
        </div>
      </div>
      <div className="row">
        <button
          className="primary"
          disabled={idle}
          onClick={() => task.mutate(() => ingestTranscripts(path.trim(), {}))}
        >
          Read it once
        </button>
        <button disabled={idle} onClick={() => act(() => followFolder(path.trim(), true))}>
          Follow this folder
        </button>
        {task.isPending && <span className="muted">Working…</span>}
      </div>
      <Problem error={task.error} />
      {task.data && <Outcome result={task.data} />}
      <h2>Followed folders</h2>
      <p className="muted">
        {status.folders.length > 0 ? 'These are read as they grow, while the window is open.' : 'There are none.'}
      </p>
      {status.folders.map((folder) => (
        <p key={folder}>
          <code>{folder}</code>
          <button className="link spaced" onClick={() => act(() => followFolder(folder, false))}>
            Stop following
          </button>
        </p>
      ))}
      {offered.length > 0 && <h2>Found on this machine, and not read</h2>}
      {offered.map(({ name, folder }) => (
        <p key={folder}>
          {name}: <code>{folder}</code>
          <button
            className="link spaced"
            aria-label={`Follow ${folder}`}
            onClick={() => act(() => followFolder(folder, true))}
          >
            Follow
          </button>
        </p>
      ))}
      <Hook hook={status.hook} />
    </div>
  )
}

function Outcome({ result: { summary, ignored, problems } }: { result: IngestResult }): JSX.Element {
  return (
    <div className="outcome" role="status">
      <Notice>{summary}</Notice>
      {[...problems, ...ignored].map((problem) => (
        <Notice key={problem} tone="fair">
          {problem}
        </Notice>
      ))}
    </div>
  )
}

function Hook({ hook }: { hook: HookStatus }): JSX.Element {
  const now = useNow()
  return (
    <>
      <h2>The hook</h2>
      <p>{hook.at ? `It last ran ${ago(hook.at, now)}, on ${hook.event}. ${hook.summary}` : 'It has never run.'}</p>
      {hook.errorAt && (
        <Notice tone={hook.errorAt === hook.at ? 'poor' : 'neutral'}>
          {`Its last error, ${ago(hook.errorAt, now)}: ${hook.error}`}
        </Notice>
      )}
      <details>
        <summary>How to set it up</summary>
        <p className="muted">With a hook, each reply is read as it ends, even with Quorum closed.</p>
        <AgentSetup kind="hook" />
      </details>
    </>
  )
}
