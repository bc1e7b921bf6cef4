import { repository } from './machine.js'

export const TANGLED = `def checkout(cart):
    try:
        reserve(cart)
    except Exception:
        pass
${Array.from({ length: 26 }, (_, i) => `    if cart.kind == ${i}:\n        return price(${i})\n`).join('')}`

/** A small history with a tested commit, a troubled one and one by someone else. */
export function shop() {
  const repo = repository('shop')
  repo.commit('Add prices', {
    'price.py': 'def price(n):\n    return n * 2\n',
    'test_price.py': 'def test_price():\n    assert price(1) == 2\n',
  })
  repo.commit('Add the checkout', { 'checkout.py': TANGLED })
  repo.commit('Write the guide', { 'README.md': '# Shop\n' }, '--author', 'Test Other <other@example.com>')
  return repo
}
