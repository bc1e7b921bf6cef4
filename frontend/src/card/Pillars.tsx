import { useState, type JSX } from 'react'
import type { report } from '../api'
import { Sentence } from '../shared/Sentence'
import { Gauge } from './Gauge'
import { PlaceLink } from './places'

export function Pillars({ pillars }: { pillars: report.Pillar[] }): JSX.Element {
  const [openKey, setOpenKey] = useState<string>()
  const open = pillars.find((pillar) => pillar.key === openKey)
  return (
    <>
      <div className="pillars">
        {pillars.map((pillar) => (
          <button
            key={pillar.key}
            className={`quiet pillar tone-${pillar.tone}`}
            aria-expanded={pillar === open}
            onClick={() => setOpenKey(pillar === open ? undefined : pillar.key)}
          >
            <Gauge fill={pillar.fill}>{pillar.assessed ? pillar.value : '–'}</Gauge>
            <strong>{pillar.label}</strong>
            <span className="muted">{pillar.assessed ? pillar.scale : pillar.value}</span>
          </button>
        ))}
      </div>
      {open ? <Why pillar={open} /> : <p className="muted small">Choose a pillar to see why it has its score.</p>}
    </>
  )
}

function Why({ pillar }: { pillar: report.Pillar }): JSX.Element {
  return (
    <div className="why" role="region" aria-label="Why this score">
      <h3>Why this score: {pillar.label}</h3>
      <p className="muted">
        {pillar.meaning} {!pillar.assessed && 'No reviewer had evidence for it in this change, so it has no value.'}
      </p>
      {pillar.voices.map((voice) => (
        <table key={voice.reviewer}>
          <thead>
            <tr>
              <th>{voice.value}</th>
              <th>
                {voice.reviewer}{' '}
                <span className="muted">
                  counts for {voice.share}. {voice.note}
                </span>
              </th>
            </tr>
          </thead>
          <tbody>
            {voice.steps.map((step, i) => (
              <tr key={i}>
                <td className="muted">{step.effect}</td>
                <td>
                  <p>
                    <Sentence>{step.text}</Sentence> <PlaceLink place={step} short />
                  </p>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  )
}
