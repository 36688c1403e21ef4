def count(text):
    print(len(text.split()))
