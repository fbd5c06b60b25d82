// Whatever users type or the server sends goes into the page as text, never as HTML.
const $ = (selector, parent = document) => parent.querySelector(selector);
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

async function request(path, options) {
  const response = await fetch(path, { signal: AbortSignal.timeout(10_000), ...options });
  const body = await response.json();
  if (!response.ok) {
    throw new Error(body.detail ?? body.message ?? body.error);
  }
  return body;
}

function onSubmit(form, action) {
  form.addEventListener('submit', async event => {
    event.preventDefault();
    $('.error', form).textContent = '';
    try {
      await action(event.submitter);
    } catch (error) {
      $('.error', form).textContent = error.message;
    }
  });
}

async function shorten() {
  const link = $('#short-url');
  link.textContent = '';
  // The browser's own parser encodes spaces and international host names.
  const body = new URLSearchParams({ url: new URL($('#url').value).href });
  link.textContent = link.href = (await request('api/links', { method: 'POST', body })).shortUrl;
}

async function decode() {
  $('#parts').hidden = true;
  const id = BigInt($('#snowflake').value);
  if (id >= 2n ** 63n) {
    throw new Error('This is above the largest ID, 9223372036854775807.');
  }
  const parts = await request(`actuator/idgen/default/${id}`);
  let bits = id.toString(2).padStart(parts.timeBits + parts.workerBits + parts.sequenceBits, '0');
  for (const field of ['time', 'worker', 'sequence']) {
    const width = parts[`${field}Bits`];
    $(`#bits .${field}`).textContent = bits.slice(0, width);
    $(`#${field}`).textContent = parts[field];
    bits = bits.slice(width);
  }
  $('#parts').hidden = false;
}

async function draw(name, count, card) {
  const ids = await request(`api/ids/${name}?count=${count}`);
  $('output', card).textContent = ids.length === 1 ? ids[0] : `${ids[0]} … ${ids.at(-1)}`;
  if (name === 'default') {
    $('#snowflake').value = ids.at(-1);
    $('#decode').requestSubmit();
  }
}

function newCard(name) {
  const card = $('form', $('#generator').content).cloneNode(true);
  card.id = `generator-${name}`;
  $('code', card).textContent = name;
  onSubmit(card, button => draw(name, button.value, card));
  return $('#generators').appendChild(card);
}

function duration(seconds) {
  const [size, unit] = [[86_400, 'days'], [3600, 'hours'], [60, 'min']].find(([size]) => seconds >= 2 * size) ?? [1, 's'];
  return `${Math.round(seconds / size).toLocaleString('en')} ${unit}`;
}

function show(name, generator) {
  const card = $(`#generator-${name}`) ?? newCard(name);
  $('.state', card).textContent = $('.state', card).dataset.state = generator.state;
  const facts = {
    'Type': generator.type,
    'Issued': generator.issued.toLocaleString('en'),
    'In reserve': generator.buffered.toLocaleString('en'),
    'Lasts': 'runwaySeconds' in generator ? duration(generator.runwaySeconds) : 'not in use',
    'Worker': generator.workerId,
    'Error': generator.lastError,
  };
  $('dl', card).replaceChildren(...Object.entries(facts)
      .filter(([, value]) => value !== undefined)
      .flatMap(([label, value]) => [element('dt', label), element('dd', value)]));
}

async function watch() {
  try {
    const { generators } = await request('actuator/idgen');
    Object.entries(generators).forEach(([name, generator]) => show(name, generator));
    $('#offline').textContent = '';
  } catch {
    $('#offline').textContent = 'The application does not answer. These are its last figures.';
  }
  setTimeout(watch, 1000);
}

onSubmit($('#shorten'), shorten);
onSubmit($('#decode'), decode);
watch();
