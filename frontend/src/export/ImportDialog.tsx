import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import { shortHash } from '../shared/format'
import { useNavigation } from '../shared/navigation'
import { PathField } from '../shared/PathField'
import { Notice, Problem } from '../shared/States'
import { pickImportFolder, useImport, useTakeOverSettings, type ImportResult } from './api'

export function ImportDialog({ folder, onClose }: { folder: string; onClose: () => void }): JSX.Element {
  const [path, setPath] = useState(folder)
  const importing = useImport()
  return (
    <Dialog label="Import" onClose={onClose} onSubmit={() => importing.mutate(path)}>
      <h2>Import CodeWave’s results or AIWG’s records</h2>
      <p className="muted">Imported cards are marked, and never mixed with Quorum’s own. Nothing is added twice.</p>
      <PathField
        label="A .evaluated-commits or .aiwg folder, or the one that holds it"
        value={path}
        onChange={setPath}
        browse={pickImportFolder}
      />
      <Problem error={importing.error} />
      {importing.data && <Outcome result={importing.data} />}
      <footer>
        <button type="button" onClick={onClose}>
          {importing.data ? 'Done' : 'Cancel'}
        </button>
        <button className="primary" disabled={importing.isPending}>
          {importing.isPending ? 'Importing…' : 'Import'}
        </button>
      </footer>
    </Dialog>
  )
}

function Outcome({ result }: { result: ImportResult }): JSX.Element {
  const { showCard } = useNavigation()
  return (
    <div className="outcome" role="status">
      <Notice>{result.summary}</Notice>
      {result.settings && <SettingsOffer offer={result.settings} />}
      {result.problems.map((problem) => (
        <Notice key={problem} tone="fair">
          {problem}
        </Notice>
      ))}
      {result.missing.length > 0 && (
        <p>This repository lacks these commits. Fetch them and import again to join them to their cards.</p>
      )}
      <ul>
        {result.missing.map(({ commit, directory, subject, evaluationId }) => (
          <li key={directory} className="clip">
            <button
              type="button"
              className="link place"
              disabled={!evaluationId}
              onClick={() => showCard(evaluationId)}
            >
              {shortHash(commit) || directory}
            </button>{' '}
            {subject}
          </li>
        ))}
      </ul>
    </div>
  )
}

function SettingsOffer({ offer }: { offer: NonNullable<ImportResult['settings']> }): JSX.Element {
  const taking = useTakeOverSettings()
  if (taking.isSuccess) return <Notice>The settings are taken over.</Notice>
  return (
    <>
      <Notice tone="fair">{offer.sentence}</Notice>
      <button type="button" onClick={() => taking.mutate(offer.values)}>
        Take over these settings
      </button>
      <Problem error={taking.error} />
    </>
  )
}
