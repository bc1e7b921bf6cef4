import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { backend } from '../api'
import { Dialog } from '../shared/Dialog'
import { Notice, Problem } from '../shared/States'
import { useErrand } from '../shared/useErrand'

/** Backing up needs a database that opens, and restoring does not. */
export function Backups({ restoreOnly = false }: { restoreOnly?: boolean }): JSX.Element {
  const errand = useErrand<string>()
  return (
    <>
      <div className="row">
        {!restoreOnly && (
          <button disabled={errand.isPending} onClick={() => errand.mutate(backend.Backup)}>
            Back up…
          </button>
        )}
        <button disabled={errand.isPending} onClick={() => errand.mutate(backend.Restore)}>
          Restore a backup…
        </button>
      </div>
      {errand.data && <Notice>{errand.data}</Notice>}
      <Problem error={errand.error} />
    </>
  )
}

interface RemoveDialogProps {
  repository: { id: string; name: string }
  onRemoved: () => void
  onClose: () => void
}

export function RemoveDialog({ repository: { id, name }, onRemoved, onClose }: RemoveDialogProps): JSX.Element {
  const removing = useMutation({ mutationFn: () => backend.Remove(id), onSuccess: onRemoved })
  return (
    <Dialog label="Remove a repository" onClose={onClose}>
      <h2 className="clip">Remove {name} from Quorum?</h2>
      <p>
        This deletes its cards, marks, plans and settings, and the agents’ runs in its folder. It cannot be undone
        without a backup. The repository’s own files stay as they are.
      </p>
      <Problem error={removing.error} />
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button className="primary danger" disabled={removing.isPending} onClick={() => removing.mutate()}>
          {removing.isPending ? 'Deleting…' : 'Delete all of it'}
        </button>
      </footer>
    </Dialog>
  )
}

export function Removal(props: Omit<RemoveDialogProps, 'onClose'>): JSX.Element {
  const [asking, setAsking] = useState(false)
  return (
    <div className="row">
      <button onClick={() => setAsking(true)}>Remove {props.repository.name} from Quorum…</button>
      {asking && <RemoveDialog {...props} onClose={() => setAsking(false)} />}
    </div>
  )
}
