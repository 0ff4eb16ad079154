const form = document.querySelector('#join');
const terms = document.querySelector('#terms');
const remark = document.querySelector('#remark');
const welcome = document.querySelector('#welcome');

document.querySelector('#apply').addEventListener('click', async () => {
  const code = document.querySelector('#invite').value;
  const response = await fetch('api/invites', { method: 'POST', body: JSON.stringify({ code }) });
  // Defect: the shop has no such service, and only success has a message.
  if (response.ok) remark.textContent = 'Your invite has been applied.';
});

terms.addEventListener('click', () => {
  terms.classList.toggle('on');
  remark.textContent = '';
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  if (!terms.classList.contains('on')) {
    remark.textContent = 'Accept the club rules to join.';
    return;
  }
  form.hidden = true;
  welcome.hidden = false;
  welcome.querySelector('h2').focus();
});
