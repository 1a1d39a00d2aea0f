import {byId, el, empty, show, table} from './dom.js';
import {number, sum} from './format.js';
import {showPlots, slotsOf} from './plots.js';

export function showOverview(overview) {
  const slots = slotsOf(overview);
  byId('application').textContent = overview.application_id;
  showTroubles(overview);
  showFigures(overview, slots.at(-1));
  showPlots(slots);
  showFlow(overview);
  showSkipped(overview);
  show(byId('instances'), table(
    ['Address', 'Health', 'Ledger partitions', 'Breaker', 'Open payments'],
    overview.instances.map(instance => [
      el('code', instance.address),
      el(`span.badge.${healthOf([instance]).tone}`, healthOf([instance]).label),
      `${instance.partitions} of ${overview.partitions}`,
      instance.breaker,
      number(instance.open),
    ])));
}

export function showHealth({label, tone}, notices) {
  Object.assign(byId('health'), {textContent: label, className: `badge ${tone}`});
  show(byId('notices'), notices.map(notice => el(`p.${tone}`, notice)));
}

function healthOf(instances, unreachable = []) {
  if (unreachable.length || instances.some(instance => !instance.healthy)) {
    return {label: 'Unhealthy', tone: 'bad'};
  }
  return instances.some(instance => instance.troubles.length) ? {label: 'Degraded', tone: 'warn'} : {label: 'Healthy', tone: 'good'};
}

function showTroubles({instances, unreachable}) {
  const troubles = instances.flatMap(({address, troubles}) =>
    troubles.map(trouble => instances.length > 1 ? `${address}: ${trouble}` : trouble));
  showHealth(healthOf(instances, unreachable), [...troubles, ...unreachable.map(why => `${why}. The figures leave it out.`)]);
}

function showFigures({instances, lag, partitions}, latest) {
  const figure = (name, value, tone = '') => el('div.card', el('small', name), el(`strong.${tone}`, value));
  const stuck = sum(instances, instance => instance.stuck);
  const allCounted = sum(instances, instance => instance.external == null ? 0 : instance.partitions) >= partitions;
  show(byId('figures'),
    figure('Outcomes per second', number(latest?.outcomes ?? 0)),
    figure('Bank latency, p99', latest?.p99 == null ? '–' : `${number(latest.p99)} ms`),
    figure('Backlog in Kafka', number(sum(Object.values(lag), records => records))),
    figure('Open payments', number(sum(instances, instance => instance.open))),
    figure('Stuck payments', number(stuck), stuck ? 'warn' : ''),
    figure('External orders', allCounted ? number(sum(instances, instance => instance.external ?? 0)) : '–'));
}

function showSkipped({instances}) {
  const counts = new Map();
  instances.flatMap(({totals}) => Object.entries(totals.skipped_types ?? {}))
    .forEach(([type, count]) => counts.set(type, (counts.get(type) ?? 0) + count));
  const rows = [...counts].sort((a, b) => b[1] - a[1]).map(([type, count]) => [el('code', type), number(count)]);
  show(byId('skipped'), rows.length ? table(['Type', 'Records'], rows) : empty('No type has been skipped.'));
}

function showFlow({instances, lag, orders_topic, saga_topic}) {
  const all = field => sum(instances, instance => instance[field]);
  const total = field => sum(instances, instance => instance.totals[field]);
  const told = (...types) => sum(instances, instance => sum(types, type => instance.totals.outcomes[type]));
  const stage = (kind, name, counts) => el(`div.stage.${kind}`, el('b', name),
    Object.entries(counts).map(([what, count]) => el('p', el('span.muted', what), number(count ?? 0))));
  show(byId('flow'),
    stage('topic', orders_topic.replaceAll(',', ', '), {'read': total('records'), 'backlog': lag.decode, 'dead letters, all stages': total('refused')}),
    stage('', 'Decode', {'skipped': total('skips'), 'parked': all('parked')}),
    stage('', 'Deduplicate', {'repeats dropped': total('repeats'), 'backlog': lag.deduplicate}),
    stage('', 'Ledger ⇄ bank', {'open': all('open'), 'stuck': all('stuck'), 'backlog': lag.ledger}),
    stage('topic', saga_topic, {
      'completed': told('PaymentCompleted'),
      'failed': told('PaymentFailed'),
      'cancelled or refunded': told('PaymentCancelled', 'PaymentRefunded'),
      'refund failed': told('RefundFailed'),
    }));
}
