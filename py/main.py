from earthworks.web.app import start

app = await start()
