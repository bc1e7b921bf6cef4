import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState, type JSX } from 'react'
import { refreshSettings, saveSetting, useSettings } from '../settings/api'
import { useCommand } from '../shared/useCommands'
import { Dialog } from '../shared/Dialog'
import { Confirmation, Problem } from '../shared/States'
import { copyExport, saveExport, type ExportRequest } from './api'

const FORMATS = {
  pdf: ['PDF', 'To print or send on'],
  html: ['HTML', 'One file that opens offline'],
  md: ['Markdown', 'To paste into a pull request or a wiki'],
  json: ['JSON', 'For scripts'],
  csv: ['CSV', 'A row for each commit'],
  changelog: ['Changelog', 'Markdown made from the overviews'],
  codewave: ['CodeWave’s tree', 'A folder for each commit'],
} as const

type Format = keyof typeof FORMATS

export const REPORT_FORMATS: Format[] = ['pdf', 'html', 'md', 'json']
export const LIST_FORMATS: Format[] = ['csv', 'changelog', 'codewave']
const COPYABLE: Format[] = ['md', 'json', 'csv', 'changelog']

interface Exportable {
  /** Completes "Export …". */
  title: string
  formats: Format[]
  what: Partial<Omit<ExportRequest, 'style'>>
}

/** The screen's main export, which the `e` key also opens. */
export function ExportButton({ quiet = false, ...exportable }: Exportable & { quiet?: boolean }): JSX.Element {
  const [open, setOpen] = useState(false)
  useCommand('export', () => setOpen(true))
  return (
    <>
      <button className={quiet ? 'quiet' : undefined} aria-label="Export…" onClick={() => setOpen(true)}>
        <Download />
        <span className="wide-only">Export…</span>
      </button>
      {open && <ExportDialog {...exportable} onClose={() => setOpen(false)} />}
    </>
  )
}

export function ExportDialog({ title, formats, what, onClose }: Exportable & { onClose: () => void }): JSX.Element {
  const [format, setFormat] = useState(formats[0] ?? 'pdf')
  const [chosenPaper, setPaper] = useState<string>()
  const { data: settings } = useSettings()
  const storedPaper = settings?.values['output.paper'] ?? 'a4'
  const paper = chosenPaper ?? storedPaper
  const work = useMutation({
    mutationFn: async (to: 'file' | 'clipboard') => {
      const request = { ...what, style: { format, paper } } as ExportRequest
      if (chosenPaper) await saveSetting('output.paper', storedPaper, chosenPaper).finally(refreshSettings)
      if (to === 'file') return saveExport(request)
      await copyExport(request)
      return 'Copied.'
    },
  })
  return (
    <Dialog label={`Export ${title}`} onClose={onClose} onSubmit={() => work.mutate('file')}>
      <h2>Export {title}</h2>
      <fieldset className="choices" aria-label="Format">
        {formats.map((id) => (
          <label key={id} className="check">
            <input
              type="radio"
              name="format"
              checked={id === format}
              onChange={() => {
                setFormat(id)
                work.reset()
              }}
            />
            {FORMATS[id][0]} <span className="muted">{FORMATS[id][1]}</span>
          </label>
        ))}
      </fieldset>
      {format === 'pdf' && (
        <label className="field">
          Paper
          <select value={paper} onChange={(event) => setPaper(event.target.value)}>
            <option value="a4">A4</option>
            <option value="letter">Letter</option>
          </select>
        </label>
      )}
      <Problem error={work.error} />
      <Confirmation message={work.data} />
      <footer>
        <button type="button" onClick={onClose}>
          {work.data ? 'Done' : 'Cancel'}
        </button>
        {COPYABLE.includes(format) && (
          <button type="button" disabled={work.isPending} onClick={() => work.mutate('clipboard')}>
            Copy
          </button>
        )}
        <button className="primary" disabled={work.isPending}>
          {work.isPending ? 'Writing…' : 'Save…'}
        </button>
      </footer>
    </Dialog>
  )
}
