import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { start } from './browser.js'
import { eventually, scratch, writeSettings } from './machine.js'
import { shop } from './shop.js'

const REVIEW = {
  summary: 'It hides <b>errors</b>.',
  details: 'The handler is empty.',
  metrics: { codeQuality: 4, testCoverage: 2 },
  findings: [{ file: 'checkout.py', line: 3, quote: 'except Exception:', severity: 'minor', message: 'Swallowed.' }],
}

function replyTo(prompt) {
  if (prompt.includes('keyChanges')) return { summary: 'Checks out.' }
  if (!prompt.includes('Cross-examine the findings above')) return REVIEW
  const findings = [...prompt.matchAll(/Finding (\d+), by the/g)].map(([, id]) => Number(id))
  return { rulings: findings.map((finding) => ({ finding, ruling: 'upheld', reason: 'Nothing handles it.' })) }
}

/** An OpenAI-compatible server whose architect waits until it is released. */
async function modelServer(t) {
  const model = { calls: 0 }
  const released = new Promise((resolve) => (model.release = resolve))
  const server = createServer(async (request, response) => {
    if (request.method === 'GET') return response.end(JSON.stringify({ data: [{ id: 'tiny' }] }))
    const body = await text(request)
    model.calls++
    if (body.includes("panel's Senior Architect")) await released
    const content = JSON.stringify(replyTo(body))
    response.end(
      JSON.stringify({ choices: [{ message: { content } }], usage: { prompt_tokens: 1000, completion_tokens: 100 } }),
    )
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close().closeAllConnections())
  model.address = `http://127.0.0.1:${server.address().port}`
  return model
}

test('a model’s card that comes late stays with its own commit', async (t) => {
  const model = await modelServer(t)
  const home = scratch('home')
  const llm = { provider: 'openai-compatible', baseUrl: model.address, model: 'tiny' }
  writeSettings(home, JSON.stringify({ llm }))
  const { page, card, rows } = await start(t, { folder: shop().dir, home })
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await card.getByRole('heading', { name: 'Add the checkout' }).waitFor()
  await card.getByRole('button', { name: 'Ask the model' }).click()
  await card.getByRole('region', { name: 'under way' }).waitFor()
  await rows.filter({ hasText: 'Add prices' }).click()
  await card.getByRole('heading', { name: 'Add prices' }).waitFor()
  model.release()
  await rows.getByRole('img', { name: 'By a model' }).waitFor()
  await page.getByRole('region', { name: 'The model’s work' }).waitFor({ state: 'hidden' })
  await card.getByRole('button', { name: 'Ask the model' }).click({ trial: true })
  assert.equal(await card.getByRole('heading', { name: 'Add prices' }).count(), 1)
})

test('a model is set up, asked, watched and paid for only on request', async (t) => {
  const model = await modelServer(t)
  const { page, card, rows } = await start(t, { folder: shop().dir })
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Provider').selectOption('openai-compatible')
  const set = async (label, value) => {
    await page.getByLabel(label, { exact: label === 'Model' }).fill(value)
    await page.keyboard.press('Enter')
  }
  await set('Address', model.address)
  await page.getByText('on this machine').waitFor()
  await set('API key', 'test-key-0123')
  await page.getByPlaceholder('Read from a private file').waitFor()
  await set('Model', 'tiny')
  await set('Prices', 'tiny=1/10')
  await page.getByText('Priced at $1 in and $10 out').waitFor()
  await page.getByRole('button', { name: 'List models' }).click()
  await page.getByText('The server has 1 model').waitFor()
  await page.getByRole('button', { name: 'Test connection' }).click()
  await page.getByText('openai-compatible/tiny answered').waitFor()

  await page.getByRole('button', { name: 'Commits' }).click()
  await rows.filter({ hasText: 'Add the checkout' }).click()
  await card.getByRole('heading', { name: 'Add the checkout' }).waitFor()
  assert.equal(model.calls, 1)
  await card.getByRole('button', { name: 'Ask the model' }).click()
  const live = card.getByRole('region', { name: 'under way' }).getByRole('listitem')
  await eventually(async () => (await live.count()) === 4)
  model.release()

  await card.getByText('Checks out.').waitFor()
  await card
    .getByRole('region', { name: 'Cost' })
    .getByRole('row', { name: 'In all 9 calls 9,000 900 $0.0180' })
    .waitFor()
  await card.getByRole('region', { name: 'Findings' }).getByRole('button', { name: 'checkout.py:4' }).first().waitFor()
  assert.equal(await card.getByRole('region', { name: 'Sources' }).getByRole('row').count(), 6)
  await card.getByText('5 findings were cross-examined: 5 upheld').waitFor()
  await card.getByRole('button', { name: 'Show 5 opening statements' }).click()
  await card.getByRole('region', { name: 'Conversation' }).getByText(REVIEW.summary).first().waitFor()
  assert.equal(await card.locator('b').count(), 0)

  await page.getByRole('button', { name: 'Ask the model…' }).click()
  await page.getByText(/2 commits will take about 12 calls/).waitFor()
  assert.equal(model.calls, 10)
  await page.getByRole('button', { name: 'Send them' }).click()
  await eventually(async () => (await rows.getByRole('img', { name: 'By a model' }).count()) === 3)
})
