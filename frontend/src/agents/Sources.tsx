import { useState, type JSX } from 'react'
import { ago } from '../shared/format'
import { useTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { useNow } from '../shared/useNow'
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
  const idle = path.trim() === '' || task.isPending
  return (
    <div className="page sources">
      <h2>Transcripts</h2>
      <p className="muted">
        Quorum reads only what you add here, masks secrets, and keeps a compressed copy. Claude Code writes to{' '}
        <code>~/.claude/projects</code>, and Codex to <code>~/.codex/sessions</code>.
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
      <Hook hook={status.hook} settings={status.hookSettings} />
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

function Hook({ hook, settings }: { hook: HookStatus; settings: string }): JSX.Element {
  const now = useNow()
  return (
    <>
      <h2>Claude Code’s hook</h2>
      <p>{hook.at ? `It last ran ${ago(hook.at, now)}, on ${hook.event}. ${hook.summary}` : 'It has never run.'}</p>
      {hook.errorAt && (
        <Notice tone={hook.errorAt === hook.at ? 'poor' : 'neutral'}>
          {`Its last error, ${ago(hook.errorAt, now)}: ${hook.error}`}
        </Notice>
      )}
      <details>
        <summary>How to set it up</summary>
        <p className="muted">
          Add this to Claude Code’s <code>settings.json</code>, and each reply is read as it ends, even with Quorum
          closed. Quorum does not change that file.
        </p>
        <pre>{settings}</pre>
      </details>
    </>
  )
}
