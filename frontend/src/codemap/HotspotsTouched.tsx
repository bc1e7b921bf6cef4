import type { JSX } from 'react'
import { useContext } from 'react'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { BackgroundWork } from '../shared/queries'
import { useSettled } from '../shared/useSettled'
import { useHotspotsTouched } from './api'

/** Tells a card's reader of the hotspots that it touches. It waits for a whole history, and for the reader to stay on the card. */
export function HotspotsTouched({ evaluationId }: { evaluationId: number }): JSX.Element | null {
  const { open } = useNavigation()
  const { busy } = useContext(BackgroundWork)
  const isStaying = useSettled(evaluationId, 250) === evaluationId
  const { data: touched = [] } = useHotspotsTouched(evaluationId, isStaying && !busy)
  if (touched.length === 0) return null
  return (
    <p className="muted small">
      It touches {touched.length === 1 ? 'a hotspot, a file that is' : 'hotspots, files that are'} often changed and
      hard to change:{' '}
      {touched.map(({ path, facts }) => (
        <button key={path} className="link place spaced" title={facts} onClick={() => open(linkTo.file(path))}>
          {path}
        </button>
      ))}
    </p>
  )
}
