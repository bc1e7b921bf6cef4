import './welcome.css'
import { FolderOpen, Trash2, X } from 'lucide-react'
import { useState, type JSX, type ReactNode } from 'react'
import { RemoveDialog } from '../settings/DataSettings'
import { keyLabels } from '../shared/commands'
import { readError } from '../shared/errors'
import { ago } from '../shared/format'
import { RemedyButton } from '../shared/Remedies'
import { Problem } from '../shared/States'
import { useShortcuts } from '../shared/useCommands'
import { useSettled } from '../shared/useSettled'
import {
  refreshRecentRepositories,
  useForgetRepository,
  useRecentRepositories,
  type RecentRepository,
} from '../shell/api'
import logo from '../../../build/appicon.svg'

interface WelcomeProps {
  open: (folder: string | undefined) => void
  notices: ReactNode
  /** The notices then say why, which is also why the recent repositories may not be read. */
  openFailed: boolean
}

export function Welcome({ open, notices, openFailed }: WelcomeProps): JSX.Element {
  const recent = useRecentRepositories()
  const forgetting = useForgetRepository()
  const [doomed, setDoomed] = useState<RecentRepository>()
  useShortcuts({ open: () => open(undefined) })
  const isSlow = useSettled(recent.isPending, 500, false) && recent.isPending
  const offersRestore = readError(recent.error).remedy === 'restore'
  return (
    <main className="welcome">
      <img src={logo} alt="" width={52} height={52} />
      <h1>Quorum</h1>
      <p className="muted">
        Five reviewers score each commit of a git repository, and show the lines behind every score. Unless you ask,
        nothing is written into the repository, and nothing leaves this machine.
      </p>
      <div className="welcome-open">
        <button className="primary" onClick={() => open(undefined)}>
          <FolderOpen />
          Open a repository…
        </button>
        <kbd>{keyLabels('open')[0]}</kbd>
      </div>
      {notices}
      {isSlow && <p role="status">Opening your data. The first start of a new release upgrades it.</p>}
      <Problem error={forgetting.error ?? (openFailed ? null : recent.error)} />
      {!offersRestore && !recent.isPending && !recent.data?.length && (
        <div className="row">
          <RemedyButton remedy="restore" />
        </div>
      )}
      {doomed && (
        <RemoveDialog
          repository={doomed}
          onClose={() => setDoomed(undefined)}
          onRemoved={() => {
            setDoomed(undefined)
            void refreshRecentRepositories()
          }}
        />
      )}
      {recent.data && recent.data.length > 0 && (
        <section aria-label="Recent repositories">
          <h2>Recent</h2>
          <ul>
            {recent.data.map((repository) => (
              <li key={repository.id}>
                <button className="quiet recent" onClick={() => open(repository.path)}>
                  <strong className="clip">{repository.name}</strong>
                  <span className="clip muted">{repository.path}</span>
                  <span className="muted">{repository.missing ? 'not found' : ago(repository.openedAt)}</span>
                </button>
                <button
                  className="quiet"
                  aria-label={`Remove ${repository.name} from this list`}
                  title="Remove from this list. Its cards are kept."
                  onClick={() => forgetting.mutate(repository.id)}
                >
                  <X />
                </button>
                <button
                  className="quiet"
                  aria-label={`Delete what is stored about ${repository.name}`}
                  title="Delete all that is stored about it…"
                  onClick={() => setDoomed(repository)}
                >
                  <Trash2 />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </main>
  )
}
