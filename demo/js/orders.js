const account = { spent: 243, discount: '10%' };

// Defect: "10%" is not a number, so the page shows $NaN.
document.querySelector('#saved').textContent = `$${account.spent * account.discount}`;

// Defect: the account has no address, so this throws.
document.querySelector('.delivery p').append(` They are on their way to ${account.address.city}.`);
