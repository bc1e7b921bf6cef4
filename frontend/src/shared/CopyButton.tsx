import { useMutation } from '@tanstack/react-query'
import { Check, ClipboardCopy } from 'lucide-react'
import type { JSX } from 'react'
import { copyText } from './api'
import { Problem } from './States'

export function CopyButton({ text, children }: { text: string; children: string }): JSX.Element {
  const copying = useMutation({ mutationFn: copyText })
  const isCopied = copying.isSuccess && copying.variables === text
  return (
    <>
      <button onClick={() => copying.mutate(text)}>
        {isCopied ? <Check /> : <ClipboardCopy />} {isCopied ? 'Copied' : children}
      </button>
      <Problem error={copying.error} />
    </>
  )
}
