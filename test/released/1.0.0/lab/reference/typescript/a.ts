// Greets the world.
const saludo = "hola";
console.log(saludo);
