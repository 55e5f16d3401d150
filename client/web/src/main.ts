document.title = 'Shoal';
